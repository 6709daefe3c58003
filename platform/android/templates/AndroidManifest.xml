<?xml version="1.0" encoding="utf-8"?>
<!-- `brio pack` fills the slots, which are names in double braces. A target past 35 no longer gets onBackPressed. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="{{id}}" android:versionCode="{{version_code}}" android:versionName="@string/version">
  <uses-sdk android:minSdkVersion="24" android:targetSdkVersion="35" />
  {{permissions}}
  <application android:label="@string/title" android:icon="@mipmap/icon" android:theme="@style/Game"
      android:appCategory="game" android:usesCleartextTraffic="{{cleartext}}">
    <!-- The WebView does not look up or report anything by itself. -->
    <meta-data android:name="android.webkit.WebView.EnableSafeBrowsing" android:value="false" />
    <meta-data android:name="android.webkit.WebView.MetricsOptOut" android:value="true" />
    <!-- A change that is not in configChanges would start the game again. -->
    <activity android:name="brio.GameActivity" android:exported="true" android:launchMode="singleTask"
        android:screenOrientation="{{orientation}}" android:windowSoftInputMode="adjustResize"
        android:configChanges="colorMode|density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
      {{links}}
    </activity>
  </application>
</manifest>
